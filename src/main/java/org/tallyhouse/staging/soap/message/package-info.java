/** The requests, replies and faults of the service, as JAXB reads and writes them. */
package org.tallyhouse.staging.soap.message;
