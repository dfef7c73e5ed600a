/** Feeds: each sender's standing set-up for its files. */
package org.tallyhouse.inventory.intake.feed;
