/** The agents that expire abandoned staging transactions and delete old ones. */
package org.tallyhouse.staging.purge;
