/**
 * Short local transactions over JPA and JDBC, migrations, leases, and what differs between the two
 * databases.
 */
package org.tallyhouse.platform.db;
