package org.tallyhouse.inventory.intake.file;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileContent;
import org.tallyhouse.inventory.intake.format.StockFormats;
import org.tallyhouse.inventory.intake.message.SupplyValues;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.platform.Problem;

/**
 * What a file says of its whole load.
 *
 * @param errors why the file cannot be loaded, as whole sentences
 */
record FileHeader(@Nullable String groupId, Header header, List<String> errors) {
  static FileHeader read(StockFormats formats, FileContent file) {
    List<Problem> problems = new ArrayList<>();
    Attributes given = new Attributes(problems);
    try {
      formats.of(file).readHeader(file, given);
    } catch (BadFile | IOException | UncheckedIOException e) {
      return new FileHeader(null, Header.NONE, List.of(explain(e)));
    }
    // A bad value here fails the file once, where it would otherwise park each of its messages.
    SupplyValues.ofRoot(given);
    String groupId = given.get(Header.GROUP_ID, Header::parseGroupId);
    Header header = Header.read(given, true);
    return new FileHeader(groupId, header, problems.stream().map(Problem::causeWithLine).toList());
  }

  /** Why a file could not be read, for its sender. */
  static String explain(Exception failure) {
    return failure instanceof BadFile
        ? requireNonNull(failure.getMessage())
        : "The file cannot be read: " + requireNonNullElse(failure.getCause(), failure);
  }
}
