package org.tallyhouse.platform.encoding;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.HexFormat;

/** Bytes that stand for no character in the encoding that they were to be read in. */
public final class UndecodableBytes extends IOException {
  private static final long serialVersionUID = 1;

  private final String advice;
  private final int line;
  private final boolean cutShort;

  UndecodableBytes(Charset charset, byte[] bytes, int line, boolean cutShort) {
    super(
        "is not valid %s at line %d: that encoding has no character for the %s %s."
            .formatted(
                charset.name(),
                line,
                bytes.length == 1 ? "byte" : "bytes",
                HexFormat.ofDelimiter(" ").withUpperCase().formatHex(bytes)));
    this.advice = advice(charset);
    this.line = line;
    this.cutShort = cutShort;
  }

  private static String advice(Charset charset) {
    return charset.name().equals("Shift_JIS")
        ? "If it was written on Windows, declare the encoding windows-31j."
        : "Declare the encoding that it was written in.";
  }

  /** The message for the sender, about what was read, such as a "file" or a "request". */
  public String describe(String noun) {
    return describe(noun, advice);
  }

  /** The same with another remedy, for a format that cannot declare its encoding. */
  public String describe(String noun, String remedy) {
    return "The " + noun + " " + getMessage() + " " + remedy;
  }

  public int line() {
    return line;
  }

  /** Whether the input ended in the middle of a character, so that more bytes could mend it. */
  public boolean isCutShort() {
    return cutShort;
  }
}
