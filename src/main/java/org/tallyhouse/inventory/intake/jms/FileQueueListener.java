package org.tallyhouse.inventory.intake.jms;

import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.inject.Inject;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import org.tallyhouse.inventory.intake.message.Parcel;
import org.tallyhouse.inventory.intake.receive.Inbox;

/**
 * The parallel consumers of the parcels of files. A parcel may be acknowledged before it is
 * committed: the file is its durable copy, and whatever is lost is sent again.
 */
@MessageDriven
@TransactionManagement(TransactionManagementType.BEAN)
public class FileQueueListener implements MessageListener {
  @Inject private Inbox inbox;

  @Override
  public void onMessage(Message parcel) {
    try {
      inbox.receiveFromFile(
          parcel.getLongProperty(JmsFileQueue.LOAD_ID),
          Parcel.unpack(parcel.getBody(byte[].class)));
    } catch (JMSException e) {
      throw new EJBException(e);
    }
  }
}
