package org.tallyhouse.inventory.intake.format;

import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.values.Text;

/**
 * How to read a file, beyond what it says itself: what its upload named, and what its feed said
 * when it arrived. A file is always read again with the same options, so they are stored with it,
 * as JSON. The names of the components must not change.
 *
 * @param parameters attributes that replace the file's own
 * @param defaults attributes that hold where the file and the parameters say nothing
 * @param size how many bytes a dropped table had when it was taken
 * @param shipNode the node whose rows are read from a table, once that is known
 * @param part whether it holds the rows of one ship node that were copied out of their file
 */
public record FileOptions(
    @Nullable String feed,
    @Nullable String sentBy,
    Layout layout,
    Map<String, String> parameters,
    Map<String, String> defaults,
    @Nullable Long size,
    @Nullable String shipNode,
    boolean part) {

  /**
   * What a feed says of its files.
   *
   * @param columns the attribute of each heading that it names
   * @param sheet the sheet of a workbook to read; null for the only one with a count
   */
  public record Layout(
      Map<String, String> columns,
      @Nullable String encoding,
      List<String> skipValues,
      @Nullable String sheet) {}

  public static final FileOptions NONE =
      of(null, null, new Layout(Map.of(), null, List.of(), null), Map.of());

  /** The other names that a file may have for an attribute. */
  private static final Map<String, String> SECOND_NAMES =
      Map.of(
          "OrganizationCode",
          SupplyField.ORGANIZATION.xmlName(),
          Attributes.AVAILABILITY,
          Attributes.AVAILABILITY_TYPE);

  private static final Jsonb JSON = JsonbBuilder.create();

  public static FileOptions of(
      @Nullable String feed, @Nullable String sentBy, Layout layout, Map<String, String> defaults) {
    return new FileOptions(feed, sentBy, layout, Map.of(), defaults, null, null, false);
  }

  public static FileOptions read(String json) {
    return JSON.fromJson(json, FileOptions.class);
  }

  public String json() {
    return JSON.toJson(this);
  }

  /** An attribute's value from the parameters, or else from the defaults. */
  public @Nullable String attribute(String name) {
    return parameters.getOrDefault(name, defaults.get(name));
  }

  /** The defaults and the parameters together. */
  public Map<String, String> attributes() {
    return over(shipNode == null ? Map.of() : Map.of(Header.SHIP_NODE, shipNode));
  }

  /** The attributes of a file's root, with the defaults under them and the parameters over them. */
  Map<String, String> over(Map<String, String> root) {
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    List.of(defaults, root, parameters).forEach(all::putAll);
    SECOND_NAMES.forEach((second, name) -> {
      if (root.containsKey(second) && !root.containsKey(name)) {
        all.remove(parameters.containsKey(name) ? second : name);
      }
    });
    return all;
  }

  public FileOptions withParameters(Map<String, String> more) {
    return new FileOptions(
        feed, sentBy, layout, joined(parameters, more), defaults, size, shipNode, part);
  }

  public FileOptions withDefaults(Map<String, String> more) {
    return new FileOptions(
        feed, sentBy, layout, parameters, joined(defaults, more), size, shipNode, part);
  }

  private static Map<String, String> joined(
      Map<String, String> values, Map<String, String> replacing) {
    Map<String, String> all = new TreeMap<>(values);
    all.putAll(replacing);
    return all;
  }

  public FileOptions from(String sender) {
    return new FileOptions(feed, sender, layout, parameters, defaults, size, shipNode, part);
  }

  public FileOptions sized(long bytes) {
    return new FileOptions(feed, sentBy, layout, parameters, defaults, bytes, shipNode, part);
  }

  public FileOptions at(String node) {
    return new FileOptions(feed, sentBy, layout, parameters, defaults, size, node, part);
  }

  /** The options of rows that have been copied out of this file. */
  public FileOptions asPart() {
    return new FileOptions(feed, sentBy, layout, parameters, defaults, null, shipNode, true);
  }

  /** Refuses a file that names another ship node than its upload does. */
  public void requireSameShipNode(String ofFile) throws BadFile {
    String ofUpload = parameters.get(Header.SHIP_NODE);
    if (ofUpload != null && !ofUpload.equals(ofFile)) {
      throw new BadFile(
          "The file names the ship node %s, but its upload names %s. Leave the upload's ShipNode out."
              .formatted(Text.plain(ofFile, 120), Text.plain(ofUpload, 120)));
    }
  }
}
