/** The REST resources for order documents, archived orders and the Archive Service. */
package org.tallyhouse.archive.web;
