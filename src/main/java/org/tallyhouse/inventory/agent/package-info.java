/** The stock as custom agents see it. */
package org.tallyhouse.inventory.agent;
