/** Why stock is what it is: the changes made by loads and adjustments, in one list. */
package org.tallyhouse.inventory.history;
