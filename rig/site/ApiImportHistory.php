<?php

use MediaWiki\MediaWikiServices;
use MediaWiki\Revision\MutableRevisionRecord;
use MediaWiki\User\UserIdentity;
use MediaWiki\User\UserIdentityValue;
use Wikimedia\IPUtils;

/**
 * Appends revisions to a page. Unlike MediaWiki's importer it parses only the last one, creates
 * the authors' accounts, and keeps the size and hash of a revision that comes without its text.
 * With `recent`, each revision but a page's first is also listed in recent changes.
 */
class ApiImportHistory extends ApiBase {
	public function execute() {
		$this->checkUserRightsAny( 'import' );
		$services = MediaWikiServices::getInstance();
		$db = $services->getConnectionProvider()->getPrimaryDatabase();
		$title = Title::newFromTextThrow( $this->getParameter( 'title' ) );
		$page = $services->getWikiPageFactory()->newFromTitle( $title );
		$page->loadPageData( IDBAccessObject::READ_LATEST );
		$pageId = $page->getId() ?: $page->insertOn( $db );
		$store = $services->getRevisionStoreFactory()->getRevisionStoreForImport();
		$parent = $page->getLatest();
		$ids = [];
		// Uploaded, because MediaWiki would normalise a parameter's Unicode and change the hashes.
		$upload = $this->getRequest()->getUpload( 'revisions' )->getTempName();
		foreach ( json_decode( file_get_contents( $upload ) ) as $given ) {
			$draft = new MutableRevisionRecord( $title );
			$draft->setPageId( $pageId )->setParentId( $parent )
				->setTimestamp( wfTimestamp( TS_MW, $given->timestamp ) )
				->setUser( $this->author( $given->user ?? 'Hidden user' ) )
				->setMinorEdit( $given->minor )
				->setComment( CommentStoreComment::newUnsavedComment( $given->comment ?? '' ) )
				->setContent( 'main', ContentHandler::makeContent( $given->text ?? '', $title ) );
			$revision = $store->insertRevisionOn( $draft, $db );
			if ( $parent && $this->getParameter( 'recent' ) ) {
				RecentChange::notifyEdit(
					$revision->getTimestamp(), $title, $given->minor, $revision->getUser(),
					$given->comment ?? '', $parent, $revision->getTimestamp(), false, '',
					$store->getRevisionById( $parent )->getSize(), $revision->getSize(), $revision->getId()
				);
			}
			$ids[] = $parent = $revision->getId();
			$db->newUpdateQueryBuilder()->update( 'revision' )->where( [ 'rev_id' => $parent ] )->set( [
				'rev_deleted' => $given->user === null ? $revision::DELETED_USER : 0,
				'rev_len' => $given->size ?? $revision->getSize(),
				'rev_sha1' => $given->sha1
					? Wikimedia\base_convert( $given->sha1, 16, 36, 31 ) : $revision->getSha1(),
			] )->caller( __METHOD__ )->execute();
			if ( $given->tags ) {
				$services->getChangeTagsStore()->addTags( $given->tags, null, $parent );
			}
		}
		$page->updateRevisionOn( $db, $revision );
		$page->doEditUpdates( $revision, $this->getUser(), [ 'oldcountable' => 'no-change' ] );
		$this->getResult()->addValue( null, 'revisions', $ids );
	}

	private function author( string $name ): UserIdentity {
		if ( IPUtils::isValid( $name ) ) {
			return UserIdentityValue::newAnonymous( IPUtils::sanitizeIP( $name ) );
		}
		$user = User::newFromName( $name, false );
		if ( !$user->idForName( IDBAccessObject::READ_LATEST ) ) {
			$user->addToDatabase();
			// Every account has the same password, so that a test can log in as any author.
			$db = MediaWikiServices::getInstance()->getConnectionProvider()->getPrimaryDatabase();
			$hash = $db->selectField( 'user', 'user_password', [ 'user_id' => $this->getUser()->getId() ] );
			$db->newUpdateQueryBuilder()->update( 'user' )->set( [ 'user_password' => $hash ] )
				->where( [ 'user_id' => $user->getId() ] )->caller( __METHOD__ )->execute();
		}
		return $user;
	}

	public function getAllowedParams() {
		return [ 'title' => null, 'recent' => false, 'revisions' => [ self::PARAM_TYPE => 'upload' ] ];
	}

	public function needsToken() {
		return 'csrf';
	}

	public function isWriteMode() {
		return true;
	}
}
