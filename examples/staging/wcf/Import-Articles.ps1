# Compiles and runs the C# example with the WCF that PowerShell 7 ships, so that it needs no SDK.
# The credentials are in TALLYHOUSE_USER and TALLYHOUSE_PASSWORD.
param(
    [Parameter(Mandatory)] [string] $Server,
    [Parameter(Mandatory)] [string] $ExternalSystemGuid,
    [ValidateSet('BasicHttp', 'WSHttp')] [string] $Binding = 'BasicHttp',
    # Leaves secure conversation on, as a new WSHttpBinding has it, to show the fault for that.
    [switch] $EstablishSecurityContext
)
$ErrorActionPreference = 'Stop'

$wcf = 'Primitives', 'Http' | ForEach-Object { Join-Path $PSHOME "System.ServiceModel.$_.dll" }
$framework = 'Collections', 'Console', 'Runtime.Serialization.Primitives', 'Threading.Thread' |
    ForEach-Object { "System.$_" }
Add-Type -Path (Join-Path $PSScriptRoot '*.cs') -ReferencedAssemblies ($wcf + $framework) -CompilerOptions '-nowarn:1701'

$client = [ImportArticles]::"${Binding}Client"($Server)
if ($EstablishSecurityContext) {
    $client.Endpoint.Binding.Security.Message.EstablishSecurityContext = $true
}
[ImportArticles]::Run($client, $ExternalSystemGuid, $Binding.ToUpperInvariant())
