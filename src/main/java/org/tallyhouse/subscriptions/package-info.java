/**
 * Sends the changes of stock to URLs and queues. A subscription is a stored position in the change
 * feed.
 */
package org.tallyhouse.subscriptions;
