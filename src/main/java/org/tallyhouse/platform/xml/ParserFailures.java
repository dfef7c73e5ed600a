package org.tallyhouse.platform.xml;

import static java.util.Objects.requireNonNullElse;

import com.ctc.wstx.exc.WstxEOFException;
import com.ctc.wstx.exc.WstxException;
import com.ctc.wstx.exc.WstxIOException;
import java.io.CharConversionException;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.encoding.UndecodableBytes;

/**
 * Turns a failure of the parser into a message for the document's sender.
 *
 * @param noun what to call the document, such as "file"
 * @param root the name of its root element, if the parser has got that far
 */
record ParserFailures(String noun, @Nullable String root) {
  /**
   * Throws an {@link UncheckedIOException} instead if the stream has failed, and not the document.
   */
  BadXml explain(Exception e, int line, int column) {
    Throwable cause = requireNonNullElse(e.getCause(), e);
    if (cause instanceof UndecodableBytes bytes) {
      return bytes.isCutShort()
          ? endsShort(bytes.line())
          : new BadXml(bytes.describe(noun), bytes.line());
    }
    if (cause instanceof WstxEOFException || cause instanceof EOFException) {
      return endsShort(line);
    }
    String detail = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
    // With no failed stream behind it, a WstxIOException is the parser's refusal of an encoding.
    if (cause instanceof WstxIOException || cause instanceof CharConversionException) {
      return new BadXml(
          "The %s declares an encoding that is not known (line %d): %s"
              .formatted(noun, line, detail),
          line);
    }
    if (cause instanceof ZipException || cause instanceof XmlReader.TooLarge) {
      return new BadXml("The %s cannot be read: %s".formatted(noun, detail), line);
    }
    if (cause instanceof IOException failure) {
      throw new UncheckedIOException(failure);
    }
    // The parser throws a plain XMLStreamException for a limit, and its own kind for bad syntax.
    String verdict = e instanceof WstxException ? "is not well-formed XML" : "is over a limit";
    return new BadXml(
        "The %s %s at line %d, column %d: %s".formatted(noun, verdict, line, column, detail), line);
  }

  private BadXml endsShort(int line) {
    String end = root == null ? "its first element" : "</" + root + ">";
    return new BadXml("The %s ends before %s (line %d).".formatted(noun, end, line), line, true);
  }
}
