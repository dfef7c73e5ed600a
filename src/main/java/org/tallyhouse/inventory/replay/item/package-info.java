/**
 * What one count or adjustment does to the supplies of one item, and how to undo it. Nothing here
 * uses the database.
 */
package org.tallyhouse.inventory.replay.item;
