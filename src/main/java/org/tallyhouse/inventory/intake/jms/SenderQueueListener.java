package org.tallyhouse.inventory.intake.jms;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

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
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.tallyhouse.inventory.intake.message.MessageReader;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.intake.receive.Inbox;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Stamps;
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

  @Inject private Inbox inbox;
  @Inject private Stamps stamps;

  @Override
  public void onMessage(Message message) {
    Instant now = stamps.next();
    try {
      inbox.receiveFromSender(
          read(message),
          arrival(message).filter(now::isAfter).orElse(now),
          message.getJMSDeliveryMode() == DeliveryMode.PERSISTENT,
          requireNonNullElseGet(message.getJMSMessageID(), () -> UUID.randomUUID().toString()));
    } catch (JMSException e) {
      throw new EJBException(e);
    }
  }

  private static Optional<Instant> arrival(Message message) throws JMSException {
    if (message.getObjectProperty(INGRESS) instanceof Long millis) {
      return Optional.of(Instant.ofEpochMilli(millis));
    }
    return message.getObjectProperty(ARRIVED_AT) instanceof Long micros
        ? Optional.of(Micros.toInstant(micros))
        : Optional.empty();
  }

  private static StockMessage read(Message message) throws JMSException {
    boolean markedEof =
        "EOF".equalsIgnoreCase(Text.trim(String.valueOf(message.getObjectProperty("MessageType"))));
    if (message instanceof TextMessage text) {
      return MessageReader.read(XmlBody.of(requireNonNullElse(text.getText(), "")), markedEof);
    }
    if (message instanceof BytesMessage bytes) {
      return MessageReader.read(body(bytes), markedEof);
    }
    return StockMessage.unreadable(
        XmlBody.of(""), Problem.of("The message is neither a TextMessage nor a BytesMessage."));
  }

  private static XmlBody body(BytesMessage message) throws JMSException {
    byte[] bytes = new byte[(int) Math.min(message.getBodyLength(), 3L * XmlBody.MAX_BYTES)];
    message.readBytes(bytes);
    return new XmlBody(bytes, null);
  }
}
