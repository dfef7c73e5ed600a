/** A bean for each page of the console. They only call the features' services. */
package org.tallyhouse.console.pages;
