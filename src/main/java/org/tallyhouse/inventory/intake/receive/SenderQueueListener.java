package org.tallyhouse.inventory.intake.receive;

import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.inject.Inject;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** The one ordered consumer of the queue LoadInventoryMismatch. */
@MessageDriven
@TransactionManagement(TransactionManagementType.BEAN)
public class SenderQueueListener implements MessageListener {
  @Inject private SenderMessages messages;

  @Override
  public void onMessage(Message message) {
    try {
      messages.receive(message);
    } catch (JMSException e) {
      throw new EJBException(e);
    }
  }
}
