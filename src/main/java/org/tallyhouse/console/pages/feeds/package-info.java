/** The pages on which feeds are set up. */
package org.tallyhouse.console.pages.feeds;
