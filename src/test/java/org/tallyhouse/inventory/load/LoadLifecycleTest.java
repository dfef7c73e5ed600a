package org.tallyhouse.inventory.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.platform.db.Transaction;

/** Every step is tried on a load in every state, and only those of the life cycle are taken. */
@Tag("database")
class LoadLifecycleTest {
  private final InventoryRig rig = InventoryRig.shared();
  private final LoadLifecycle lifecycle = rig.lifecycle;

  private Map<String, BiConsumer<Transaction, Load>> steps() {
    Map<String, BiConsumer<Transaction, Load>> steps = new LinkedHashMap<>();
    steps.put("advance", lifecycle::advance);
    steps.put("approve", (tx, load) -> lifecycle.approve(tx, load, Caller.SYSTEM));
    steps.put("explain", (_, load) -> lifecycle.explainSync(load, "Why."));
    steps.put("force", (_, load) -> lifecycle.putInForce(load));
    steps.put("cancel", (tx, load) -> lifecycle.cancel(tx, load, "Why.", Caller.SYSTEM));
    for (LoadState end : LoadState.values()) {
      steps.put(end.name(), (tx, load) -> lifecycle.finish(tx, load, end, "Why."));
    }
    return steps;
  }

  /** A load that is not stored, so that no sync gets hold of it. */
  private static Load load(LoadState state) {
    Load load =
        new Load(
            InventoryRig.unique("G"),
            new Load.Origin(Load.Source.JMS, null, null, null),
            Instant.now());
    Attributes header =
        new Attributes(new ArrayList<>()).add(Header.SHIP_NODE, "NOWHERE").add(Header.APPLY, "Y");
    load.options().adopt(Header.read(header, true), false);
    load.setState(state, null);
    return load;
  }

  @ParameterizedTest
  @CsvSource({
    "RECEIVING, false, advance cancel SUPERSEDED FAILED CANCELLED",
    "WAITING, false, advance cancel SUPERSEDED FAILED CANCELLED",
    "SYNCING, false, explain force REPORTED HELD SUPERSEDED FAILED CANCELLED",
    "SYNCING, true, explain force APPLIED SUPERSEDED",
    "REPORTED, false, approve cancel SUPERSEDED CANCELLED",
    "HELD, false, approve cancel SUPERSEDED CANCELLED",
    "APPLIED, true, ''",
    "SUPERSEDED, false, ''",
    "FAILED, false, ''",
    "CANCELLED, false, ''"
  })
  void onlyTheStepsOfTheLifeCycleAreTaken(LoadState state, boolean inForce, String allowed) {
    List<String> taken = new ArrayList<>();
    steps()
        .forEach((name, step) -> {
          Load load = load(state);
          if (inForce) {
            load.progress().putInForce();
          }
          try {
            rig.database.run(tx -> step.accept(tx, load));
            taken.add(name);
          } catch (IllegalStateException refused) {
            assertThat(refused).hasMessageContaining("is " + state);
            assertThat(load.state()).isEqualTo(state);
          }
        });
    assertThat(String.join(" ", taken)).isEqualTo(allowed);
  }

  @Test
  void withdrawnLoadIsNeverPutInForceAndEndsCancelled() {
    Load load = load(LoadState.SYNCING);
    rig.database.run(
        tx -> assertThat(lifecycle.withdraw(tx, load, "Stopped.", Caller.SYSTEM)).isTrue());

    assertThatThrownBy(() -> lifecycle.putInForce(load)).isInstanceOf(IllegalStateException.class);
    rig.database.run(tx -> lifecycle.finish(tx, load, LoadState.REPORTED, null));

    assertThat(load)
        .extracting(Load::state, Load::reason)
        .containsExactly(LoadState.CANCELLED, "Stopped.");
  }

  @Test
  void onlyTheApprovalOfAHeldLoadOverridesTheGuard() {
    List<Load> loads = List.of(load(LoadState.REPORTED), load(LoadState.HELD));
    rig.database.run(tx -> loads.forEach(load -> lifecycle.approve(tx, load, Caller.SYSTEM)));

    assertThat(loads).map(Load::isGuardOverridden).containsExactly(false, true);
  }
}
