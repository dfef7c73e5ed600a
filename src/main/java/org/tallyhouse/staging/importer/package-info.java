/** The agent STAGING_IMPORT, which imports committed transactions in short steps. */
package org.tallyhouse.staging.importer;
