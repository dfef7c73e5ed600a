package org.tallyhouse.platform.db;

import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Converter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Micros;

/** Stores every {@link Instant} of an entity as {@link Micros}. */
@Converter(autoApply = true)
public class InstantColumn implements AttributeConverter<Instant, Long> {
  @Override
  public @Nullable Long convertToDatabaseColumn(@Nullable Instant time) {
    return time == null ? null : Micros.of(time);
  }

  @Override
  public @Nullable Instant convertToEntityAttribute(@Nullable Long micros) {
    return micros == null ? null : Micros.toInstant(micros);
  }

  /** Reads such a column with plain SQL, where it may be NULL. */
  public static @Nullable Instant read(ResultSet row, int column) throws SQLException {
    long micros = row.getLong(column);
    return row.wasNull() ? null : Micros.toInstant(micros);
  }
}
