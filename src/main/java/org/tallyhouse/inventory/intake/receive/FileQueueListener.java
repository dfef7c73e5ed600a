package org.tallyhouse.inventory.intake.receive;

import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.inject.Inject;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** The parallel consumers of the messages that the translator makes of files. */
@MessageDriven
@TransactionManagement(TransactionManagementType.BEAN)
public class FileQueueListener implements MessageListener {
  @Inject private FileMessages messages;

  @Override
  public void onMessage(Message message) {
    try {
      messages.receive((BytesMessage) message);
    } catch (JMSException e) {
      throw new EJBException(e);
    }
  }
}
