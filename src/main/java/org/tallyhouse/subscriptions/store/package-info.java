/** Subscriptions as they are stored. */
package org.tallyhouse.subscriptions.store;
