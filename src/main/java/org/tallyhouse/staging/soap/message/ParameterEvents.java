package org.tallyhouse.staging.soap.message;

import jakarta.enterprise.inject.spi.CDI;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.staging.rows.SentRow;
import org.tallyhouse.staging.transaction.RowIntake;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Collects one parameter from SAX events: its text, or its rows and their fields, in any namespace.
 * Values are kept as text, so that a bad one rejects only its row and not the call.
 */
final class ParameterEvents extends DefaultHandler {
  private static final int PARAMETER = 1;
  private static final int ROW = 2;
  private static final int FIELD = 3;

  private static final int MAX_FIELDS = 50;
  private static final int MAX_TEXT = 10_000;
  private static final int MAX_ERRORS = 3;

  private final List<SentRow> rows = new ArrayList<>();
  private final StringBuilder parameterText = new StringBuilder();
  private final StringBuilder fieldText = new StringBuilder();
  private final List<SentRow.Value> values = new ArrayList<>();
  private final Set<String> errors = new LinkedHashSet<>();
  private String parameterName = "";
  private String fieldName = "";
  private boolean isNil;
  private int depth;
  private @Nullable RowLimit limit;

  Parameter parameter() {
    return new Parameter(parameterName, Text.trim(parameterText.toString()), rows);
  }

  @Override
  public void startElement(String namespace, String name, String written, Attributes attributes) {
    depth++;
    if (depth == PARAMETER) {
      parameterName = name;
      return;
    }
    if (depth == FIELD) {
      fieldName = name;
      fieldText.setLength(0);
      isNil = false;
    } else if (depth > FIELD) {
      error(shown(fieldName) + " holds elements; a field holds only text.");
    }
    for (int i = 0; i < attributes.getLength(); i++) {
      String attribute = attributes.getQName(i);
      if (XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(attributes.getURI(i))) {
        isNil |= attribute.endsWith(":nil") && attributes.getValue(i).strip().matches("true|1");
      } else if (!attribute.startsWith("xml")) {
        error(shown(attribute) + " is an attribute; send each field as an element.");
      }
    }
  }

  @Override
  public void characters(char[] text, int start, int length) {
    if (depth == FIELD && fieldText.length() + length <= MAX_TEXT) {
      fieldText.append(text, start, length);
    } else if (depth == FIELD) {
      error(shown(fieldName) + " is longer than " + MAX_TEXT + " characters.");
    } else if (depth < FIELD && !isBlank(text, start, length)) {
      if (depth == ROW) {
        error("The row has text outside its fields.");
      } else if (parameterText.length() <= MAX_TEXT) {
        parameterText.append(text, start, length);
      }
    }
  }

  @Override
  public void endElement(String namespace, String name, String written) throws SAXException {
    if (depth == FIELD && values.size() == MAX_FIELDS) {
      error("The row has more than " + MAX_FIELDS + " fields.");
    } else if (depth == FIELD) {
      values.add(
          new SentRow.Value(name, isNil && fieldText.isEmpty() ? null : fieldText.toString()));
    } else if (depth == ROW) {
      limit().count();
      rows.add(new SentRow(name, List.copyOf(values), List.copyOf(errors)));
      values.clear();
      errors.clear();
    }
    if (depth <= ROW && rows.size() == RowIntake.MAX_ROWS_PER_CALL) {
      limit().setInFullList(depth == ROW);
    }
    depth--;
  }

  /** JAXB creates this handler, so nothing can be injected into it. */
  private RowLimit limit() {
    if (limit == null) {
      limit = CDI.current().select(RowLimit.class).get();
    }
    return limit;
  }

  private void error(String sentence) {
    if (errors.size() < MAX_ERRORS) {
      errors.add(sentence);
    }
  }

  private static boolean isBlank(char[] text, int start, int length) {
    for (int i = start; i < start + length; i++) {
      if (text[i] > ' ') {
        return false;
      }
    }
    return true;
  }

  private static String shown(String name) {
    return Text.plain(name, 60);
  }
}
