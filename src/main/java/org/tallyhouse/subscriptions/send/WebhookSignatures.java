package org.tallyhouse.subscriptions.send;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import javax.crypto.Mac;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** The secrets and signatures of Standard Webhooks, in its symmetric scheme "v1". */
public final class WebhookSignatures {
  private static final String SECRET_PREFIX = "whsec_";
  private static final int SECRET_BYTES = 32;
  private static final SecureRandom RANDOM = new SecureRandom();

  private WebhookSignatures() {}

  public static String newSecret() {
    byte[] key = new byte[SECRET_BYTES];
    RANDOM.nextBytes(key);
    return SECRET_PREFIX + Base64.getEncoder().encodeToString(key);
  }

  /** The value of the header webhook-signature, which has a signature for each secret. */
  static String sign(OutgoingEvent event, long epochSecond, List<String> secrets) {
    StringJoiner header = new StringJoiner(" ");
    for (String secret : secrets) {
      byte[] key = Base64.getDecoder().decode(secret.substring(SECRET_PREFIX.length()));
      Mac mac = HmacUtils.getInitializedMac(HmacAlgorithms.HMAC_SHA_256, key);
      mac.update((event.id() + "." + epochSecond + ".").getBytes(UTF_8));
      header.add("v1," + Base64.getEncoder().encodeToString(mac.doFinal(event.body())));
    }
    return header.toString();
  }
}
