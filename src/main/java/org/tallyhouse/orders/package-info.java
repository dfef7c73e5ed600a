/** Orders that other systems run: how they are stored, changed, searched and exported. */
package org.tallyhouse.orders;
