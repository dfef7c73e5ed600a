/** Shows loads, their items and their differences to users. Nothing here writes. */
package org.tallyhouse.inventory.load.view;
