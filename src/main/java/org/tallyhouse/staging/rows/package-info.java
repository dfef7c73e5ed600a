/** The rows of a staging transaction: how they are checked, packed into chunks and counted. */
package org.tallyhouse.staging.rows;
