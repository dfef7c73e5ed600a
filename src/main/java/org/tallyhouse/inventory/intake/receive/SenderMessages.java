package org.tallyhouse.inventory.intake.receive;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import jakarta.inject.Inject;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.TextMessage;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.tallyhouse.inventory.intake.format.MessageReader;
import org.tallyhouse.inventory.intake.format.StockMessage;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.XmlBody;

/** Takes the messages of outside senders. Each is committed before the broker hears of it. */
@Service
public class SenderMessages {
  /** Set by the embedded broker when it takes a message. */
  private static final String ARRIVED_AT = "TallyhouseArrivedAt";

  /** Set by an outside broker likewise. */
  private static final String INGRESS = "_AMQ_INGRESS_TIMESTAMP";

  private final Database database;
  private final Workers workers;
  private final Stamps stamps;
  private final LoadInventoryMismatch mismatch;

  @Inject
  public SenderMessages(
      Database database, Workers workers, Stamps stamps, LoadInventoryMismatch mismatch) {
    this.database = database;
    this.workers = workers;
    this.stamps = stamps;
    this.mismatch = mismatch;
  }

  void receive(Message message) throws JMSException {
    Instant now = stamps.next();
    receive(
        read(message),
        arrival(message).filter(now::isAfter).orElse(now),
        message.getJMSDeliveryMode() == DeliveryMode.PERSISTENT,
        requireNonNullElseGet(message.getJMSMessageID(), () -> UUID.randomUUID().toString()));
  }

  private static Optional<Instant> arrival(Message message) throws JMSException {
    if (message.getObjectProperty(INGRESS) instanceof Long millis) {
      return Optional.of(Instant.ofEpochMilli(millis));
    }
    return message.getObjectProperty(ARRIVED_AT) instanceof Long micros
        ? Optional.of(Micros.toInstant(micros))
        : Optional.empty();
  }

  /** Returns once the message is staged or parked, however long the database is away. */
  public void receive(
      StockMessage message, Instant arrivedAt, boolean persistent, String messageId) {
    Delivery delivery = new Delivery(arrivedAt, persistent, messageId, Delivery.JMS, null);
    Persistently.store(
        workers, message, read -> database.run(tx -> mismatch.receive(tx, read, delivery)));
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
