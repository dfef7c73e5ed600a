/** The last guard against work that ends the server whenever it is taken up. */
package org.tallyhouse.platform.crash;
