/** What an operator decides about a load: to apply it or to cancel it. */
package org.tallyhouse.inventory.load.decision;
