package org.tallyhouse.inventory.intake.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.intake.message.BlockBuilder;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.encoding.Encodings;
import org.tallyhouse.platform.encoding.StrictReader;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.XmlBody;

/**
 * Parked rows as an operator has left them, read as their table was.
 *
 * @param itemIds the items that they name, whether or not they are good. In a row whose cells have
 *     shifted, that may be any of them
 */
public record MendedRows(StockMessage message, Set<String> itemIds) {
  private static final int MAX_PROBLEMS = 5000;

  /**
   * Reads rows. It never fails: what is wrong becomes a problem.
   *
   * @param ofLoad the options that their load was read with
   */
  public static MendedRows read(XmlBody body, String groupId, FileOptions ofLoad) {
    FileOptions options = ofLoad.asPart();
    BlockBuilder block = new BlockBuilder();
    List<Problem> problems = new ArrayList<>();
    Set<String> itemIds = new TreeSet<>();
    Charset charset =
        Encodings.ofByteOrderMark(body.bytes()).orElse(requireNonNullElse(body.charset(), UTF_8));
    try (RowSource source =
        new TextRows(new StrictReader(new ByteArrayInputStream(body.bytes()), charset), options)) {
      TableSurvey.check(source.columns(), options);
      RowReader reader = new RowReader(source, options);
      for (TableRow row = source.next(); row != null; row = source.next()) {
        itemIds.add(reader.itemId(row));
        if (source.columns().isShifted(row)) {
          row.cells()
              .forEach(cell ->
                  itemIds.add(Text.plain(Text.trim(cell), SupplyField.ITEM_ID.maxLength())));
        }
        if (problems.size() < MAX_PROBLEMS && !reader.skips(row)) {
          problems.addAll(reader.read(row, block));
        }
        if (block.size() > XmlBody.MAX_BYTES) {
          throw new BadFile("The rows hold over 16 MB of supplies.");
        }
      }
    } catch (BadFile e) {
      problems.add(Problem.of(requireNonNull(e.getMessage())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    itemIds.remove("");
    Header header = new TableAttributes(options).header();
    return new MendedRows(
        new StockMessage(
            StockMessage.Type.ITEMS,
            groupId,
            null,
            null,
            header,
            block.items(),
            Set.of(),
            problems,
            body),
        itemIds);
  }
}
