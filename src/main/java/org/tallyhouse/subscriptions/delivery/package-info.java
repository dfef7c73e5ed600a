/** Sends each subscription its events, in order and at least once. */
package org.tallyhouse.subscriptions.delivery;
