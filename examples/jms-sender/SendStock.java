import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.Queue;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/**
 * Sends a complete count of a ship node to Tallyhouse over JMS, and prints its group id.
 *
 * <p>Arguments: the broker's URL, the ship node, the organization, and a file with an item and its
 * quantity on each line. The login is in TALLYHOUSE_USER and TALLYHOUSE_PASSWORD. Without those it
 * logs in as feeder, whose password is in TALLYHOUSE_JMS_PASSWORD.
 */
public final class SendStock {
  private static final int ITEMS_PER_MESSAGE = 100;
  private static final int MESSAGES_PER_COMMIT = 100;

  private final String groupId = UUID.randomUUID().toString();
  private final Instant countedAt = Instant.now();
  private final String shipNode;
  private final String organization;

  private SendStock(String shipNode, String organization) {
    this.shipNode = shipNode;
    this.organization = organization;
  }

  public static void main(String[] args) throws IOException, XMLStreamException {
    List<String> lines =
        Files.readAllLines(Path.of(args[3])).stream().filter(line -> !line.isBlank()).toList();
    Map<String, String> env = System.getenv();
    String user = env.getOrDefault("TALLYHOUSE_USER", "feeder");
    String password = env.getOrDefault("TALLYHOUSE_PASSWORD", env.get("TALLYHOUSE_JMS_PASSWORD"));
    try (ActiveMQConnectionFactory broker = new ActiveMQConnectionFactory(args[0]);
        JMSContext jms = broker.createContext(user, password, JMSContext.SESSION_TRANSACTED)) {
      new SendStock(args[1], args[2]).send(jms, lines);
    }
  }

  private void send(JMSContext jms, List<String> lines) throws XMLStreamException {
    Queue queue = jms.createQueue("LoadInventoryMismatch");
    JMSProducer producer = jms.createProducer();
    int sent = 0;
    for (int from = 0; from < lines.size(); from += ITEMS_PER_MESSAGE) {
      producer.send(
          queue,
          items(++sent, lines.subList(from, Math.min(from + ITEMS_PER_MESSAGE, lines.size()))));
      if (sent % MESSAGES_PER_COMMIT == 0) {
        jms.commit();
      }
    }
    // With numbers and a count, a repeat is harmless and a lost message is noticed.
    producer.send(
        queue, "<EOF YantraMessageGroupID=\"" + groupId + "\" MessageCount=\"" + sent + "\"/>");
    jms.commit();
    System.out.println(groupId);
  }

  private String items(int sequence, List<String> lines) throws XMLStreamException {
    StringWriter text = new StringWriter();
    XMLStreamWriter xml = XMLOutputFactory.newFactory().createXMLStreamWriter(text);
    xml.writeStartElement("Items");
    xml.writeAttribute("YantraMessageGroupID", groupId);
    xml.writeAttribute("MessageSequence", Integer.toString(sequence));
    xml.writeAttribute("ShipNode", shipNode);
    xml.writeAttribute("SnapshotTime", countedAt.toString());
    xml.writeAttribute("ApplyDifferences", "Y");
    xml.writeAttribute("CompleteInventoryFlag", "Y");
    for (String line : lines) {
      String[] fields = line.strip().split("\\s+", 2);
      xml.writeStartElement("Item");
      xml.writeAttribute("InventoryOrganizationCode", organization);
      xml.writeAttribute("ItemID", fields[0]);
      xml.writeStartElement("Supplies");
      xml.writeEmptyElement("Supply");
      xml.writeAttribute("Quantity", fields.length > 1 ? fields[1] : "");
      xml.writeEndElement();
      xml.writeEndElement();
    }
    xml.writeEndDocument();
    xml.close();
    return text.toString();
  }
}
