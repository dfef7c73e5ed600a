package org.tallyhouse.agents;

import jakarta.inject.Inject;
import java.math.BigInteger;
import org.tallyhouse.api.StageRolloutUtils;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.platform.values.BadValue;

/** This server's rollout version, which {@link StageRolloutUtils} gives to everyone else. */
@Exported
@Service
public final class RolloutVersion {
  private final long number;

  @Inject
  RolloutVersion(Settings settings) {
    this(settings.value("yfs.rollout.version", 0L, RolloutVersion::parse));
    StageRolloutUtils.fix(number);
  }

  public RolloutVersion(long number) {
    this.number = number;
  }

  /** Accepts only digits. A lenient reader would take the release name 9.0 for version 9. */
  public static long parse(String text) {
    if (!text.matches("[0-9]+") || new BigInteger(text).bitLength() >= Long.SIZE) {
      throw new BadValue("is not a whole number from 0 to " + Long.MAX_VALUE);
    }
    return Long.parseLong(text);
  }

  /** The value to insert into a driver table's ROLLOUT_VERSION. */
  public long number() {
    return number;
  }
}
