/** Orders that other systems run: their live rows, their changes, and Order Search. */
package org.tallyhouse.orders;
