package org.tallyhouse.console;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.text.NumberFormat;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;

/** Formats values for the console's pages. */
@Named
@ApplicationScoped
public class Formats {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("d MMM uuuu, HH:mm:ss z", Locale.ENGLISH);
  private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);

  /** The fields that a table of supplies has no column for. */
  private static final List<SupplyField> DETAILS =
      SupplyField.ALL.stream()
          .filter(field -> field != SupplyField.ITEM_ID && field != SupplyField.SUPPLY_TYPE)
          .toList();

  @Inject private Clock clock;

  public String getZone() {
    return clock.getZone().getId();
  }

  public String time(@Nullable Instant time) {
    return time == null ? "" : TIME.format(time.atZone(clock.getZone()));
  }

  public String day(LocalDate date) {
    return DAY.format(date);
  }

  public String duration(@Nullable Duration time) {
    if (time == null) {
      return "";
    }
    if (time.toSeconds() < 1) {
      return time.toMillis() + " ms";
    }
    if (time.toSeconds() < 60) {
      return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
    }
    if (time.toHours() == 0) {
      return time.toMinutes() + " min";
    }
    return time.toHours() < 48 ? time.toHours() + " h" : time.toDays() + " days";
  }

  public String between(@Nullable Instant start, @Nullable Instant end) {
    return start == null || end == null ? "" : duration(Duration.between(start, end));
  }

  public String since(@Nullable Instant time) {
    return between(time, clock.instant());
  }

  public String number(@Nullable Number number) {
    if (number == null) {
      return "–";
    }
    NumberFormat format = NumberFormat.getInstance(Locale.ENGLISH);
    format.setMaximumFractionDigits(4);
    return format.format(number);
  }

  /** A number with its noun: "1 supply", "2 supplies". */
  public String count(long number, String noun) {
    return number(number) + " " + (number == 1 ? noun : noun.replaceFirst("y$", "ie") + "s");
  }

  public String list(List<String> texts) {
    return String.join(", ", texts);
  }

  public String quantity(long quantity) {
    return number(Quantities.decimal(quantity));
  }

  /** A quantity with no mark between thousands, for where 1,200 could be taken for a fraction. */
  public String ungrouped(long quantity) {
    return Quantities.text(quantity);
  }

  public String change(long quantity) {
    return (quantity > 0 ? "+" : "") + quantity(quantity);
  }

  /** The attributes that distinguish a supply within its item and type. Rare ones are labelled. */
  public String details(SupplyKey key) {
    return DETAILS.stream()
        .filter(field -> key.get(field) != null)
        .map(field ->
            switch (field) {
              case ORGANIZATION, UNIT_OF_MEASURE, PRODUCT_CLASS -> key.get(field);
              default -> field.xmlName() + " " + key.get(field);
            })
        .collect(Collectors.joining(" · "));
  }

  /** A constant as a word: SYNCING is Syncing. */
  public String word(String name) {
    return name.isEmpty()
        ? name
        : name.substring(0, 1).toUpperCase(Locale.ROOT)
            + name.substring(1).toLowerCase(Locale.ROOT);
  }

  /** The colour of a state's badge. */
  public String tone(String state) {
    return switch (state.toUpperCase(Locale.ROOT)) {
      case "APPLIED", "FIXED", "PROCESSED", "COMPLETED", "CREATED", "UPDATED", "ACTIVE" -> "good";
      case "RECEIVING", "SYNCING", "RUNNING", "COMMITTED", "PROCESSING", "RESENDING" -> "busy";
      case "HELD", "WAITING", "REPORTED", "PAUSED", "OVERDUE", "LATE", "ABSENT", "OPEN", "STRAY" ->
          "warn";
      case "FAILED", "FAILING", "REJECTED", "ABANDONED", "STRANDED" -> "bad";
      default -> "plain";
    };
  }
}
