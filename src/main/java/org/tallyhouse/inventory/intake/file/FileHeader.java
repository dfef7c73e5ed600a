package org.tallyhouse.inventory.intake.file;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileContent;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.intake.format.StockFormat;
import org.tallyhouse.inventory.intake.format.StockFormats;
import org.tallyhouse.inventory.intake.message.RootAttributes;
import org.tallyhouse.inventory.intake.message.SupplyValues;
import org.tallyhouse.inventory.intake.table.TableFormat;
import org.tallyhouse.inventory.intake.table.TableSurvey;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.xml.XmlReader;

/**
 * What a file says of its whole load.
 *
 * @param errors why the file cannot be loaded, as whole sentences
 * @param shipNodes those that it names; a table with several has to be split
 * @param ofTable how its rows are read, if it is a table
 */
record FileHeader(
    @Nullable String groupId,
    Header header,
    List<String> errors,
    List<String> shipNodes,
    @Nullable FileOptions ofTable) {
  /** This may read all of a table, so call it outside any transaction. */
  static FileHeader read(StockFormats formats, FileContent file) {
    List<Problem> problems = new ArrayList<>();
    Attributes given = new Attributes(problems);
    StockFormat format = formats.of(file);
    TableSurvey survey = null;
    try {
      survey = format instanceof TableFormat table ? TableSurvey.of(table, file) : null;
      format.readHeader(survey == null ? file : file.with(survey.options()), given);
    } catch (BadFile | IOException | UncheckedIOException e) {
      return failed(file.options(), explain(e));
    }
    RootAttributes.readNotation(given);
    // A bad value here fails the file once, where it would otherwise park each of its messages.
    SupplyValues.ofRoot(given);
    String groupId = given.get(Header.GROUP_ID, Header::parseGroupId);
    Header header = Header.read(given, survey == null);
    return new FileHeader(
        groupId,
        header,
        problems.stream().map(Problem::causeWithLine).toList(),
        survey != null ? survey.shipNodes() : Stream.ofNullable(header.shipNode()).toList(),
        survey == null || !problems.isEmpty() ? null : survey.options());
  }

  /**
   * The header of a file that cannot be read. Its sender still finds its load by what it has named.
   */
  static FileHeader failed(FileOptions options, String reason) {
    Attributes given = new Attributes(new ArrayList<>());
    options.attributes().forEach(given::add);
    String shipNode = given.get(Header.SHIP_NODE, ShipNode::parseName);
    return new FileHeader(
        given.get(Header.GROUP_ID, Header::parseGroupId),
        Header.of(shipNode),
        List.of(reason),
        Stream.ofNullable(shipNode).toList(),
        null);
  }

  boolean needsSplitting() {
    return errors.isEmpty() && shipNodes.size() > 1;
  }

  /** Why a file could not be read, for its sender. */
  static String explain(Exception failure) {
    Throwable cause = requireNonNullElse(failure.getCause(), failure);
    if (failure instanceof BadFile) {
      return requireNonNull(failure.getMessage());
    }
    if (cause instanceof EOFException) {
      return "The file is cut off: its packed data ends too early.";
    }
    return cause instanceof XmlReader.TooLarge
        ? "The file is too large: " + cause.getMessage()
        : "The file cannot be read: " + cause;
  }
}
