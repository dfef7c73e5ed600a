/** Backups of the embedded set-up, and its move to PostgreSQL. */
package org.tallyhouse.backup;
