/** The REST resource that takes orders and searches them. */
package org.tallyhouse.orders.web;
