; Inno Setup 6.3 or newer. `python packaging/dev.py build` compiles this, and defines Version and Root.

[Setup]
; Windows knows an upgrade by this id, so it must never change.
AppId={{BCE1A37D-E7B9-4456-AFDA-7CA617B81C04}
AppName=Screener
AppVersion={#Version}
DefaultDirName={autopf}\Screener
DisableProgramGroupPage=yes
; A clinic's user often has no administrator's rights, and may then install for themselves.
PrivilegesRequiredOverridesAllowed=dialog
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
SourceDir={#Root}
OutputDir=dist
OutputBaseFilename=screener-{#Version}-setup
SetupIconFile=build\icons\screener.ico
UninstallDisplayIcon={app}\screener-window.exe
SolidCompression=yes
WizardStyle=modern

[Tasks]
Name: desktopicon; Description: "{cm:CreateDesktopIcon}"

[InstallDelete]
; An older version's protocols and libraries would still be found. No workspace is kept here.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "dist\screener\*"; DestDir: "{app}"; Flags: ignoreversion recursesubdirs
Source: "build\THIRD-PARTY-NOTICES.txt"; DestDir: "{app}"; Flags: ignoreversion

[Icons]
Name: "{autoprograms}\Screener"; Filename: "{app}\screener-window.exe"
Name: "{autodesktop}\Screener"; Filename: "{app}\screener-window.exe"; Tasks: desktopicon

[Run]
Filename: "{app}\screener-window.exe"; Description: "{cm:LaunchProgram,Screener}"; Flags: nowait postinstall skipifsilent
