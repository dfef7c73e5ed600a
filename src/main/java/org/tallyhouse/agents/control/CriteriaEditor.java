package org.tallyhouse.agents.control;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Permission;
import org.tallyhouse.agents.AgentRegistry;
import org.tallyhouse.agents.criteria.CriteriaRules;
import org.tallyhouse.agents.criteria.CriteriaTable;
import org.tallyhouse.agents.criteria.StoredCriteria;
import org.tallyhouse.agents.rollout.ServerTable;
import org.tallyhouse.agents.schedule.Scheduler;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.values.Text;

/** Shows and changes criteria. Nothing is saved that some version could not run with. */
@Exported
@Service
public final class CriteriaEditor {
  private final Database database;
  private final AgentRegistry registry;
  private final Scheduler scheduler;
  private final AuditLog audit;
  private final Clock clock;

  @Inject
  public CriteriaEditor(
      Database database, AgentRegistry registry, Scheduler scheduler, AuditLog audit, Clock clock) {
    this.database = database;
    this.registry = registry;
    this.scheduler = scheduler;
    this.audit = audit;
    this.clock = clock;
  }

  /** The values that hold for a rollout version, or with null, for versions with no overrides. */
  public Map<String, String> values(String id, @Nullable Long version) {
    StoredCriteria stored = database.get(tx -> CriteriaTable.get(tx, id));
    return new CriteriaRules(agentOf(stored))
        .shown(stored.savedFor(requireNonNullElse(version, StoredCriteria.EVERY_VERSION)));
  }

  /**
   * Changes the named values for one rollout version, or with null for all.
   *
   * @param changes a null value removes what was saved, so that the value for all versions, or else
   *     the default, applies again
   */
  public Map<String, String> change(
      Caller caller, String id, @Nullable Long version, Map<String, @Nullable String> changes) {
    String action = version == null ? "change criteria" : "change criteria of v" + version;
    edit(
        caller,
        action,
        id,
        tx -> save(tx, id, requireNonNullElse(version, StoredCriteria.EVERY_VERSION), changes));
    return values(id, version);
  }

  /** Gives an agent one more set of criteria, which runs on its own. */
  public void add(Caller caller, String id, String agentId, Map<String, @Nullable String> values) {
    Refusal.required("id", id, StoredCriteria::checkId);
    if (registry.find(agentId).isEmpty()) {
      throw Refusal.invalid("agent must be one of " + String.join(", ", registry.ids()) + ".");
    }
    edit(
        caller,
        "add criteria",
        id,
        tx -> {
          if (CriteriaTable.find(tx, id).isPresent()) {
            throw Refusal.conflict("The id " + id + " is taken.");
          }
          CriteriaTable.insert(tx, id, agentId, clock.instant());
          save(tx, id, StoredCriteria.EVERY_VERSION, values);
        });
  }

  /** Removes criteria that were added, or those of an agent that no live server has. */
  public void remove(Caller caller, String id) {
    edit(
        caller,
        "remove criteria",
        id,
        tx -> {
          if (CriteriaTable.get(tx, id).agentId().equals(id) && ServerTable.anyHasAgent(tx, id)) {
            throw Refusal.conflict("An agent's first criteria cannot be removed; pause them.");
          }
          CriteriaTable.delete(tx, id);
        });
  }

  private void edit(Caller caller, String action, String id, Consumer<Transaction> work) {
    caller.require(Permission.OPERATE);
    database.run(tx -> {
      work.accept(tx);
      audit.record(tx, caller, action, "agent " + id);
    });
    scheduler.tick();
  }

  private void save(
      Transaction tx, String id, long version, Map<String, @Nullable String> changes) {
    CriteriaTable.touch(tx, id, clock.instant());
    StoredCriteria stored = CriteriaTable.get(tx, id);
    AbstractAgent<?> agent = agentOf(stored);
    CriteriaRules rules = new CriteriaRules(agent);
    Map<String, String> edited = stored.saved().computeIfAbsent(version, _ -> new HashMap<>());
    changes.forEach((name, value) ->
        edited.compute(rules.name(name), (_, _) -> value == null ? null : Text.trim(value)));
    // A change for all versions must also suit those that override other values.
    Set<Long> affected =
        version == StoredCriteria.EVERY_VERSION ? stored.saved().keySet() : Set.of(version);
    for (long each : affected) {
      try {
        agent.checkCriteria(stored.criteria(agent, each));
      } catch (IllegalArgumentException e) {
        throw Refusal.invalid(requireNonNullElse(e.getMessage(), "The agent refuses the values."));
      }
    }
    changes.keySet().stream()
        .map(rules::name)
        .forEach(name -> CriteriaTable.save(tx, id, version, name, edited.get(name)));
  }

  private AbstractAgent<?> agentOf(StoredCriteria stored) {
    return registry
        .find(stored.agentId())
        .orElseThrow(() ->
            Refusal.conflict(
                "This server does not have the agent %s; ask one that does."
                    .formatted(stored.agentId())));
  }
}
