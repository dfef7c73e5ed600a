package org.tallyhouse.staging.rows;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.schema.EntityField;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Text;

/** Parses a sent row, and collects all of its errors so the sender can fix them at once. */
public final class RowCheck {
  public static final String CLEAR_FIELDS = "ClearFields";
  private static final Pattern BETWEEN_NAMES = Pattern.compile("[,;\\s]+");
  private static final int SHOWN_LENGTH = 120;

  private final EntityType type;
  private final @Nullable String[] values;
  private final List<String> errors;
  private final List<String> unknown = new ArrayList<>();
  private final List<String> toClear = new ArrayList<>();
  private final BitSet bad = new BitSet();

  private RowCheck(EntityType type, List<String> errors) {
    this.type = type;
    this.values = new String[type.fields().size()];
    this.errors = new ArrayList<>(errors);
  }

  public static CheckedRow of(EntityType type, SentRow sent) {
    if (!sent.element().equalsIgnoreCase(type.name())) {
      String error =
          "The row is named %s; this call takes rows named %s."
              .formatted(Text.plain(sent.element(), SHOWN_LENGTH), type.name());
      return new CheckedRow(Row.of(type, _ -> null), false, List.of(error));
    }
    RowCheck check = new RowCheck(type, sent.errors());
    sent.values().forEach(check::take);
    check.toClear.forEach(check::clear);
    return check.finish();
  }

  private void take(SentRow.Value value) {
    int index = type.indexOf(value.name());
    String text = value.text();
    if (index < 0 && !value.name().equalsIgnoreCase(CLEAR_FIELDS)) {
      unknown.add(value.name());
    } else if (index < 0 && text != null) {
      BETWEEN_NAMES
          .splitAsStream(text)
          .filter(name -> !name.isEmpty())
          .limit(100)
          .forEach(toClear::add);
    } else if (text != null) {
      read(index, Text.trim(text));
    }
  }

  private void read(int index, String text) {
    EntityField field = type.fields().get(index);
    if (values[index] != null || bad.get(index)) {
      refuse(index, field.name() + " occurs more than once in the row.");
      return;
    }
    try {
      values[index] = text.isEmpty() ? "" : field.type().read(text);
    } catch (BadValue e) {
      values[index] = field.isKey() ? Text.plain(text, SHOWN_LENGTH) : null;
      refuse(index, Problem.of(null, field.name(), text, e, null).cause());
    }
  }

  private void clear(String name) {
    int index = type.indexOf(name);
    if (index < 0) {
      unknown.add(name);
      return;
    }
    EntityField field = type.fields().get(index);
    if (field.isRequired()) {
      refuse(index, CLEAR_FIELDS + " names " + field.name() + ", which is required.");
    } else if (hasValue(index)) {
      refuse(index, CLEAR_FIELDS + " names " + field.name() + ", which the row also sets.");
    } else {
      values[index] = "";
    }
  }

  private CheckedRow finish() {
    boolean hasKey = true;
    for (int i = 0; i < values.length; i++) {
      EntityField field = type.fields().get(i);
      if (!bad.get(i) && !hasValue(i)) {
        if (field.isRequired()) {
          refuse(i, field.name() + " is required.");
        } else if (field.defaultValue() != null) {
          values[i] = field.defaultValue();
        }
      }
      hasKey &= !(field.isKey() && bad.get(i));
    }
    if (!unknown.isEmpty()) {
      String names = Text.plain(String.join(", ", unknown), 2 * SHOWN_LENGTH);
      errors.add(type.name() + " has no field " + names + ".");
    }
    return new CheckedRow(new Row(type, values), hasKey, List.copyOf(errors));
  }

  private boolean hasValue(int index) {
    return values[index] != null && !values[index].isEmpty();
  }

  private void refuse(int index, String error) {
    bad.set(index);
    if (!errors.contains(error)) {
      errors.add(error);
    }
  }
}
