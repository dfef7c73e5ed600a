package org.tallyhouse.inventory.intake.message;

import static java.util.Objects.requireNonNullElse;
import static org.tallyhouse.platform.packing.Packer.readBlob;
import static org.tallyhouse.platform.packing.Packer.readOptionalText;
import static org.tallyhouse.platform.packing.Packer.readText;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.load.ItemBlock;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.packing.Packer;
import org.tallyhouse.platform.xml.XmlBody;

/**
 * The body of a JMS message on the file queue: many packed messages of one file, one after another.
 * They share its trip through the broker and its commit. Parcels pass between servers, but are
 * never stored.
 */
public final class Parcel {
  /** The first byte of each packed message. Change it whenever the packed form changes. */
  private static final int FORMAT = 'A';

  private Parcel() {}

  /** Packs a message of a file. */
  public static byte[] pack(StockMessage message) {
    Packer out = new Packer().mark(FORMAT);
    out.text(message.type().name()).text(message.groupId());
    out.text(Objects.toString(message.sequence(), null))
        .text(Objects.toString(message.count(), null));
    message.header().attributes().values().forEach(out::text);
    ItemBlock items = message.items();
    out.blob(items.bytes()).number(items.items()).number(items.supplies());
    out.texts(List.copyOf(message.unknown())).number(message.problems().size());
    for (Problem problem : message.problems()) {
      out.text(problem.item())
          .text(problem.attribute())
          .text(problem.value())
          .text(problem.cause());
      out.text(Objects.toString(problem.line(), null));
    }
    out.blob(message.source() == null ? new byte[0] : message.source().bytes());
    return out.packed();
  }

  /**
   * Unpacks a parcel. One that another release has packed differently yields no messages, which is
   * safe: whatever does not arrive is sent again from its file.
   */
  public static List<StockMessage> unpack(byte[] parcel) {
    List<StockMessage> messages = new ArrayList<>();
    ByteBuffer in = ByteBuffer.wrap(parcel);
    while (in.hasRemaining() && in.get() == FORMAT) {
      messages.add(readMessage(in));
    }
    return messages;
  }

  private static StockMessage readMessage(ByteBuffer in) {
    StockMessage.Type type = StockMessage.Type.valueOf(readText(in));
    String groupId = readOptionalText(in);
    Long sequence = readOptional(in, Long::valueOf);
    Long count = readOptional(in, Long::valueOf);
    List<Problem> problems = new ArrayList<>();
    Attributes given = new Attributes(problems);
    for (String name : Header.NAMES) {
      given.add(name, requireNonNullElse(readOptionalText(in), ""));
    }
    Header header = Header.read(given, false);
    ItemBlock items = new ItemBlock(readBlob(in), (int) in.getLong(), (int) in.getLong());
    Set<String> unknown = new LinkedHashSet<>(Packer.readTexts(in));
    for (long left = in.getLong(); left > 0; left--) {
      problems.add(
          new Problem(
              readOptionalText(in),
              readOptionalText(in),
              readOptionalText(in),
              readText(in),
              readOptional(in, Integer::valueOf)));
    }
    byte[] xml = readBlob(in);
    XmlBody source = xml.length == 0 ? null : new XmlBody(xml, null);
    return new StockMessage(
        type, groupId, sequence, count, header, items, unknown, problems, source);
  }

  private static <T> @Nullable T readOptional(ByteBuffer in, Function<String, T> parser) {
    String text = readOptionalText(in);
    return text == null ? null : parser.apply(text);
  }
}
