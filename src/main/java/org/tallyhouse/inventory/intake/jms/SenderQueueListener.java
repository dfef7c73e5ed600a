package org.tallyhouse.inventory.intake.jms;

import static java.util.Objects.requireNonNullElse;

import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.inject.Inject;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.TextMessage;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.receive.Envelope;
import org.tallyhouse.inventory.intake.receive.SenderMessages;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.XmlBody;

/**
 * The one ordered consumer of the queue LoadInventoryMismatch, on which outside senders send XML.
 * Each message is committed before it is acknowledged.
 */
@MessageDriven
@TransactionManagement(TransactionManagementType.BEAN)
public class SenderQueueListener implements MessageListener {
  /** When the embedded broker took the message, in microseconds. */
  private static final String ARRIVED_AT = "TallyhouseArrivedAt";

  /** When an outside broker took the message, in milliseconds. */
  private static final String INGRESS = "_AMQ_INGRESS_TIMESTAMP";

  /** Whom the embedded broker took the message from. It replaces what a sender puts there. */
  private static final String SENDER = "TallyhouseSender";

  /** Whom an outside broker took the message from, if that is set up to say so. */
  private static final String VALIDATED_USER = "JMSXUserID";

  /** Where the broker puts the content type of a STOMP and of an AMQP message. */
  private static final List<String> CONTENT_TYPES =
      List.of("_AMQ_CONTENT_TYPE", "JMS_AMQP_ContentType");

  private static final Pattern CHARSET =
      Pattern.compile("(?i);\\s*charset\\s*=\\s*\"?([a-z0-9][\\w.:+-]*)");

  @Inject private Settings settings;
  @Inject private SenderMessages messages;
  @Inject private Stamps stamps;

  @Override
  public void onMessage(Message message) {
    Instant now = stamps.next();
    try {
      Instant arrivedAt = arrival(message).filter(now::isAfter).orElse(now);
      boolean persistent = message.getJMSDeliveryMode() == DeliveryMode.PERSISTENT;
      boolean embedded = settings.text("tallyhouse.broker.url").isEmpty();
      Envelope envelope =
          new Envelope(
              arrivedAt,
              persistent,
              message.getJMSMessageID(),
              embedded ? name(message, SENDER) : null,
              embedded ? null : name(message, VALIDATED_USER));
      messages.receive(body(message), isMarkedEof(message), envelope);
    } catch (JMSException e) {
      throw new EJBException(e);
    }
  }

  private static @Nullable String name(Message message, String property) throws JMSException {
    return message.getObjectProperty(property) instanceof String name && !name.isBlank()
        ? Text.plain(name, 100)
        : null;
  }

  private static Optional<Instant> arrival(Message message) throws JMSException {
    if (message.getObjectProperty(INGRESS) instanceof Long millis) {
      return Optional.of(Instant.ofEpochMilli(millis));
    }
    return message.getObjectProperty(ARRIVED_AT) instanceof Long micros
        ? Optional.of(Micros.toInstant(micros))
        : Optional.empty();
  }

  private static boolean isMarkedEof(Message message) throws JMSException {
    return "EOF"
        .equalsIgnoreCase(Text.trim(String.valueOf(message.getObjectProperty("MessageType"))));
  }

  private static @Nullable XmlBody body(Message message) throws JMSException {
    if (message instanceof TextMessage text) {
      return XmlBody.of(requireNonNullElse(text.getText(), ""));
    }
    return message instanceof BytesMessage bytes ? bytesOf(bytes) : null;
  }

  private static XmlBody bytesOf(BytesMessage message) throws JMSException {
    byte[] bytes = new byte[(int) Math.min(message.getBodyLength(), 3L * XmlBody.MAX_BYTES)];
    message.readBytes(bytes);
    return new XmlBody(bytes, charset(message));
  }

  /** The encoding that a message's content type names, if it is one that Java has. */
  private static @Nullable Charset charset(Message message) throws JMSException {
    for (String property : CONTENT_TYPES) {
      Matcher named = CHARSET.matcher(String.valueOf(message.getObjectProperty(property)));
      if (named.find() && Charset.isSupported(named.group(1))) {
        return Charset.forName(named.group(1));
      }
    }
    return null;
  }
}
