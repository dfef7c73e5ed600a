package org.tallyhouse.platform.packing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackerTest {
  private static final int LONGEST = 65_534;

  /** Databases hold these bytes. If this test fails, stored data has become unreadable. */
  @Test
  void storedFormsNeverChange() {
    byte[] packed =
        new Packer()
            .mark(200)
            .number(-2)
            .bytes(new byte[] {1, -1})
            .text("aé€")
            .text("")
            .text(null)
            .texts(List.of("x", ""))
            .texts(List.of())
            .packed();

    assertThat(HexFormat.of().formatHex(packed))
        .isEqualTo(
            String.join(
                "",
                "c8",
                "fffffffffffffffe",
                "000201ff",
                "000661c3a9e282ac",
                "0000",
                "ffff",
                "0001780000ffff",
                "ffff"));
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
  void randomValuesComeBackAsTheyWerePacked(long seed) {
    Random random = new Random(seed);
    Packer packer = new Packer();
    List<Consumer<ByteBuffer>> checks = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      checks.add(packRandomValue(packer, random));
    }

    ByteBuffer in = ByteBuffer.wrap(packer.packed());
    assertThat(in.remaining()).isEqualTo(packer.size());
    checks.forEach(check -> check.accept(in));
    assertThat(in.remaining()).isZero();
  }

  @Test
  void aValueIsRefusedIfItsLengthCouldBeTakenForNull() {
    Packer packer = new Packer().bytes(new byte[LONGEST]);

    assertThatThrownBy(() -> packer.bytes(new byte[LONGEST + 1]))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> packer.text("é".repeat(LONGEST / 2 + 1)))
        .isInstanceOf(IllegalArgumentException.class);
    assertThat(packer.size()).isEqualTo(2 + LONGEST);
    assertThat(Packer.readBytes(ByteBuffer.wrap(packer.packed()))).hasSize(LONGEST);
  }

  @Test
  void reusingAPackerLeavesEarlierResultsAlone() {
    Packer packer = new Packer().mark(1).mark(2);
    byte[] first = packer.packed();
    packer.clear();

    assertThat(packer.mark(3).packed()).containsExactly(3);
    assertThat(first).containsExactly(1, 2);
  }

  @Test
  void anUnknownFormatIsRefused() {
    ByteBuffer in = ByteBuffer.wrap(new Packer().mark(200).mark(201).packed());
    Packer.requireFormat(in, 200);

    assertThatThrownBy(() -> Packer.requireFormat(in, 200)).hasMessageContaining("format 201");
  }

  /** Packs one value of any kind, and returns the check that reads it back. */
  private static Consumer<ByteBuffer> packRandomValue(Packer packer, Random random) {
    return switch (random.nextInt(5)) {
      case 0 -> {
        int mark = random.nextInt(256);
        packer.mark(mark);
        yield in -> assertThat(Byte.toUnsignedInt(in.get())).isEqualTo(mark);
      }
      case 1 -> {
        long number = random.nextLong();
        packer.number(number);
        yield in -> assertThat(in.getLong()).isEqualTo(number);
      }
      case 2 -> {
        byte[] bytes = new byte[random.nextInt(random.nextInt(20) == 0 ? LONGEST : 20)];
        random.nextBytes(bytes);
        packer.bytes(bytes);
        yield in -> assertThat(Packer.readBytes(in)).isEqualTo(bytes);
      }
      case 3 -> {
        String text = random.nextInt(5) == 0 ? null : randomText(random);
        packer.text(text);
        yield in -> assertThat(Packer.readOptionalText(in)).isEqualTo(text);
      }
      default -> {
        List<String> texts =
            Stream.generate(() -> randomText(random)).limit(random.nextInt(4)).toList();
        packer.texts(texts);
        yield in -> assertThat(Packer.readTexts(in)).isEqualTo(texts);
      }
    };
  }

  /** A text of characters that take one to four bytes in UTF-8. */
  private static String randomText(Random random) {
    int[] alphabet = "a \0é€\uFFFF😀".codePoints().toArray();
    int[] text =
        random.ints(random.nextInt(30), 0, alphabet.length).map(i -> alphabet[i]).toArray();
    return new String(text, 0, text.length);
  }
}
