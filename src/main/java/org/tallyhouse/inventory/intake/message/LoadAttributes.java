package org.tallyhouse.inventory.intake.message;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Notation;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.Names;

/**
 * Checks attributes that hold for a whole load, such as ShipNode, where they stand on an element
 * inside a message. There they may repeat what the message's root says, and nothing else.
 */
public final class LoadAttributes {
  public static final String ADJUSTMENT_TYPE = "AdjustmentType";
  private static final Names<String> NAMES = names();

  private final Attributes root;
  private final Notation notation;

  /** The names and values that have passed, since senders repeat them on every item. */
  private final Set<String> passed = new HashSet<>();

  public LoadAttributes(Attributes root, Notation notation) {
    this.notation = notation;
    this.root = root;
  }

  /** The attributes of a load, without the reasons, since those change no figure. */
  private static Names<String> names() {
    List<String> names = new ArrayList<>(Header.NAMES);
    names.removeAll(List.of(Header.REASON_CODE, Header.REASON_TEXT));
    names.addAll(
        List.of(
            Header.GROUP_ID,
            ADJUSTMENT_TYPE,
            RootAttributes.DECIMAL_MARK,
            RootAttributes.DATE_ORDER));
    return Names.of(names, name -> name);
  }

  /** Refuses the AdjustmentType of a root whose quantities are changes and not counts. */
  public static void readAdjustmentType(Attributes root) {
    root.get(ADJUSTMENT_TYPE, LoadAttributes::requireAbsolute);
  }

  private static String requireAbsolute(String type) {
    if (!type.equalsIgnoreCase("ABSOLUTE")) {
      throw new BadValue(
          "is not ABSOLUTE, but a load takes each Quantity as a count; send changes as adjustments");
    }
    return type;
  }

  /**
   * Returns whether an inner element's attribute is one of a load's.
   *
   * @throws BadValue if it is, and says something else than the root
   */
  public boolean check(String givenName, String padded) {
    String name = NAMES.find(givenName);
    if (name == null) {
      return false;
    }
    String value = Text.trim(padded);
    String both = name + '=' + value;
    if (!value.isEmpty() && !passed.contains(both)) {
      if (name.equals(ADJUSTMENT_TYPE)) {
        requireAbsolute(value);
      } else {
        requireSameAsRoot(name, RootAttributes.DATES.contains(name) ? notation.date(value) : value);
      }
      passed.add(both);
    }
    return true;
  }

  private void requireSameAsRoot(String name, String value) {
    String ofRoot = root.peek(name, text -> text);
    if (ofRoot == null) {
      throw new BadValue(
          "holds for a whole load; put it on <Inventory> or <Items>, or in the first row of a table");
    }
    if (!value.equals(ofRoot) && !meanTheSame(name, value, ofRoot)) {
      throw new BadValue(
          "disagrees with its load, which has \"%s\"; send it in a load of its own"
              .formatted(Text.plain(ofRoot, 120)));
    }
  }

  /** Whether two spellings, such as Y and true, make the same header. */
  private static boolean meanTheSame(String name, String one, String other) {
    List<Problem> problems = new ArrayList<>();
    Header first = Header.read(new Attributes(problems).add(name, one), false);
    Header second = Header.read(new Attributes(problems).add(name, other), false);
    return problems.isEmpty() && first.equals(second) && !first.equals(Header.NONE);
  }
}
