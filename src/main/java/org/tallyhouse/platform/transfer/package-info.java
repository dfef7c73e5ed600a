/** Bodies and replies on their way between a client and the server, however slow that client is. */
package org.tallyhouse.platform.transfer;
