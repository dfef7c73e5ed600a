/** Events, and how one is sent to a URL or a queue. */
package org.tallyhouse.subscriptions.send;
