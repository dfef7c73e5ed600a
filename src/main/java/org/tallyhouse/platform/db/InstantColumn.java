package org.tallyhouse.platform.db;

import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Converter;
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
}
