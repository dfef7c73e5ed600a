package org.tallyhouse.inventory.adjust;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.inventory.stock.attributes.Tags;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.platform.xml.XmlReader;

/**
 * A parsed adjustInventory request.
 *
 * @param unknown the names of attributes and elements that mean nothing here
 */
public record AdjustmentRequest(List<Adjustment> adjustments, Set<String> unknown) {
  static final int MAX_ITEMS = 10_000;
  private static final int MAX_PROBLEMS = 1000;

  /**
   * Each item repeats the attributes of the root, so keys can take far more than the request's
   * size.
   */
  private static final int USUAL_KEY_BYTES = 2 << 20;

  /** Reads a request, or refuses it with all of its problems. */
  public static AdjustmentRequest read(XmlBody body) {
    return read(body, () -> {});
  }

  /** The same, with an action that waits for memory once the keys turn out larger than usual. */
  public static AdjustmentRequest read(XmlBody body, Runnable makeRoom) {
    AdjustmentRequest request = new AdjustmentRequest(new ArrayList<>(), new TreeSet<>());
    List<Problem> problems = new ArrayList<>();
    try {
      XmlReader xml = body.reader();
      xml.nextChild();
      if (xml.is("Item")) {
        request.readItem(xml, new Attributes(problems), problems);
      } else if (xml.is("Items")) {
        request.readItems(xml, problems, makeRoom);
      } else {
        throw xml.bad("The root element must be <Items>, not <" + xml.name() + ">.");
      }
      xml.finish();
    } catch (BadXml e) {
      problems.add(e.problem());
    }
    if (problems.isEmpty() && request.adjustments.isEmpty()) {
      problems.add(Problem.of("The request holds no <Item>."));
    }
    if (!problems.isEmpty()) {
      throw Refusal.invalid(problems);
    }
    return request;
  }

  private void readItems(XmlReader xml, List<Problem> problems, Runnable makeRoom) throws BadXml {
    long keyBytes = 0;
    Attributes shared = new Attributes(problems).add(xml);
    while (xml.nextChildWithoutText()) {
      if (!xml.is("Item")) {
        skip(xml);
      } else if (adjustments.size() == MAX_ITEMS) {
        throw new Refusal(
            Refusal.Kind.TOO_LARGE, "A request takes at most " + MAX_ITEMS + " items.");
      } else if (problems.size() >= MAX_PROBLEMS) {
        throw xml.bad("Reading stopped after " + MAX_PROBLEMS + " problems.");
      } else {
        keyBytes += readItem(xml, shared, problems);
        if (keyBytes > USUAL_KEY_BYTES) {
          makeRoom.run();
        }
      }
    }
  }

  /** Returns the size of the item's key. */
  private int readItem(XmlReader xml, Attributes shared, List<Problem> problems) throws BadXml {
    Attributes attributes = new Attributes(problems).add(xml);
    while (xml.nextChildWithoutText()) {
      if (Tags.isTag(xml)) {
        attributes.add(xml);
        while (xml.nextChildWithoutText()) {
          skip(xml);
        }
      } else {
        skip(xml);
      }
    }
    boolean sharesId = attributes.get(Adjustment.ID, Function.identity()) == null;
    Adjustment adjustment = Adjustment.read(attributes.inherit(shared), sharesId);
    if (adjustment != null) {
      adjustments.add(adjustment);
    }
    unknown.addAll(attributes.unread());
    return adjustment == null ? 0 : adjustment.pattern().key().bytes().length;
  }

  private void skip(XmlReader xml) throws BadXml {
    if (xml.is("Item") || Tags.isTag(xml) || xml.is("Supply")) {
      throw xml.bad("<%s> is in an unexpected place (line %d).".formatted(xml.name(), xml.line()));
    }
    unknown.add("<" + xml.name() + ">");
    while (xml.nextChild()) {
      skip(xml);
    }
  }
}
