/** The resource adapter, which is packed beside the WAR. The only code that knows Artemis. */
package org.tallyhouse.broker;
