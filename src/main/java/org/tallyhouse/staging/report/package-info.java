/** What senders and operators can read about staging transactions and the results of their rows. */
package org.tallyhouse.staging.report;
