/** The login to /metrics. It is a plug-in of Liberty, in a jar of its own beside the WAR. */
package org.tallyhouse.metrics;
