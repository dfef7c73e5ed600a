/** Subscriptions over REST. */
package org.tallyhouse.subscriptions.web;
