/** What tests share: real databases, real servers and the clients that drive them. */
package org.tallyhouse.testing;
