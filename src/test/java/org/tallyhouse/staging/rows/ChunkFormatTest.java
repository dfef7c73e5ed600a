package org.tallyhouse.staging.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.MessageDigest;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.catalog.CatalogEntities;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.Row;

class ChunkFormatTest {
  /** The digests of BatchIds are stored, and were made from the packed rows. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3})
  void rowsHaveTheDigestOfTheirPackedForm(int count) {
    EntityType type = CatalogEntities.ARTICLE;
    List<Row> rows =
        IntStream.range(0, count)
            .mapToObj(i -> Row.of(type, field -> field.isRequired() ? "é" + i : null))
            .toList();
    MessageDigest digest = DigestUtils.getSha256Digest();

    ChunkFormat.digestRows(type, rows, digest);

    assertThat(digest.digest()).isEqualTo(DigestUtils.sha256(ChunkFormat.packRows(type, rows)));
  }
}
