/** The two queues: that of outside senders, and that on which the messages of files travel. */
package org.tallyhouse.inventory.intake.jms;
