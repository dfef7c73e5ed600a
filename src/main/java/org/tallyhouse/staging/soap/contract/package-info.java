/** The published contract of the service: its names, its SOAP versions and its WSDL. */
package org.tallyhouse.staging.soap.contract;
